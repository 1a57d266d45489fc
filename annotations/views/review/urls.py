from django.urls import path

from annotations.views.review import pages

urlpatterns = [
    path("projects/<slug:slug>/review/", pages.review_next, name="review"),
    path("projects/<slug:slug>/review/unsure/", pages.unsure, name="unsure"),
    path("projects/<slug:slug>/review/<int:document_id>/", pages.review_document, name="review-document"),
]
