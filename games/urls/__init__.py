"""Each area of the site lists its own pages and API routes in a module here."""

from importlib import import_module
from pkgutil import iter_modules

urlpatterns = [
    route for area in iter_modules(__path__) for route in import_module(f"{__name__}.{area.name}").urlpatterns
]
