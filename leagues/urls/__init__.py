from django.urls import include, path

urlpatterns = [path("", include("leagues.urls.pages")), path("api/v1/", include("leagues.urls.api"))]
