from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

urlpatterns = [
    path("accounts/login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/", LogoutView.as_view(), name="account"),
    path("api/docs/", LogoutView.as_view(), name="api-docs"),
    path("", LogoutView.as_view(), name="projects"),
    path("projects/<slug:slug>/", LogoutView.as_view(), name="project"),
]
