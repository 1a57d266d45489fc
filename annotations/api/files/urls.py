from django.urls import path

from annotations.api.files import jobs

urlpatterns = [
    path("projects/<slug:slug>/imports/", jobs.Imports.as_view(), name="imports"),
    path("projects/<slug:slug>/exports/", jobs.Exports.as_view(), name="exports"),
    path("projects/<slug:slug>/jobs/<int:job_id>/", jobs.OneJob.as_view(), name="job"),
    path("projects/<slug:slug>/jobs/<int:job_id>/download/", jobs.Download.as_view(), name="job-download"),
]
