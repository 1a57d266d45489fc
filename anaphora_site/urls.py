from django.urls import include, path

urlpatterns = [path("", include("annotations.urls"))]

handler400 = "annotations.views.failures.bad_request"
handler403 = "annotations.views.failures.forbidden"
handler404 = "annotations.views.failures.not_found"
handler500 = "annotations.views.failures.server_error"
