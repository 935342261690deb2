from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.access import Member, club_page


@club_page()
def club_lobby(request: HttpRequest, me: Member) -> HttpResponse:
    return TemplateResponse(request, "club.html")
