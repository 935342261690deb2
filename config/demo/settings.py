from config.settings import *  # noqa: F403
from config.settings import ASSETS_DIR, TEMPLATES

DEMO = True
ROOT_URLCONF = "config.demo.urls"
TEMPLATES[0]["DIRS"] = [ASSETS_DIR / "templates" / "demo", ASSETS_DIR / "templates"]
# Cookies ignore the port, and a guest of a real site on this machine has nothing but theirs.
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "demo_session", "demo_csrf"
