from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts import ledger
from accounts.access import Member, club_page, sees_book


@club_page()
def balances(request: HttpRequest, me: Member) -> HttpResponse:
    rows = [row for row in ledger.balances(me.club) if sees_book(me, row.player)]
    return TemplateResponse(request, "ledger/balances.html", {"balances": rows, "whole": sees_book(me)})
