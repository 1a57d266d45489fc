from django.urls import path

from annotations.views.files import pages

urlpatterns = [
    path("projects/<slug:slug>/import/", pages.import_page, name="files-import"),
    path("projects/<slug:slug>/export/", pages.export_page, name="files-export"),
]
