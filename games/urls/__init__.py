"""Each area of the site lists its own pages and API routes."""

from games.urls import duplicate, exports, imports, people, results, rooms, scoresheets, statements, study

AREAS = (rooms, study, duplicate, results, scoresheets, statements, people, imports, exports)
urlpatterns = [route for area in AREAS for route in area.urlpatterns]
