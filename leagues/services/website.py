"""What a club shows the world."""

from io import BytesIO
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from accounts.access import Member, require
from accounts.codes import short_code
from accounts.errors import Refused
from accounts.models import Role
from accounts.names import tidy
from leagues.models import News, Website

MOST_LETTERS = 2000  # of a description
LOGO_SIDE = 512
MOST_MEGAPIXELS = 25
LOGO_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def save_website(me: Member, *, published: bool, description: str, logo: bytes | None = None) -> Website:
    """`logo` is from `as_logo`. An empty one removes the logo, and none leaves it as it is."""
    require(me.player, Role.OWNER)
    fields: dict[str, object] = {"published": published, "description": description}
    if logo is not None:
        fields |= {"logo": logo, "logo_tag": short_code() if logo else ""}
    return Website.objects.update_or_create(club=me.club, defaults=fields)[0]


def as_logo(upload: IO[bytes]) -> bytes:
    """Drawn afresh, so nothing of the file is served but its pixels: no script, and no place where it was taken."""
    too_large = Refused("too_large", _("A logo can have at most %(limit)s megapixels.") % {"limit": MOST_MEGAPIXELS})
    try:
        with Image.open(upload, formats=LOGO_FORMATS) as picture:
            picture.draft(None, (LOGO_SIDE, LOGO_SIDE))  # a camera's JPEG is read at a fraction of its size
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            logo = picture.convert("RGBA")
            logo.thumbnail((LOGO_SIDE, LOGO_SIDE))
            ImageOps.exif_transpose(logo, in_place=True)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refused("bad_logo", _("The logo must be a PNG, JPEG, WebP or GIF picture.")) from error
    logo.info.clear()
    logo.save(file := BytesIO(), "PNG")
    return file.getvalue()


def save_news(me: Member, news: News) -> News:
    require(me.player, Role.ORGANISER)
    news.club, news.title, news.date = me.club, tidy(news.title), news.date or me.club.today()
    if not news.title:
        raise Refused("no_title", _("The news needs a headline."))
    news.save()
    return news


def delete_news(me: Member, news: News) -> None:
    require(me.player, Role.ORGANISER)
    news.delete()
