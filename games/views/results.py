from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse

from accounts.access import Member, club_page


@club_page()
def results(request: HttpRequest, me: Member) -> HttpResponse:
    games = me.club.results.order_by("-date", "-pk").prefetch_related("lines__player")[:50]
    return TemplateResponse(request, "results/list.html", {"games": games})


@club_page()
def result(request: HttpRequest, me: Member, result_id: int) -> HttpResponse:
    return TemplateResponse(request, "results/list.html", {"games": [get_object_or_404(me.club.results, pk=result_id)]})
