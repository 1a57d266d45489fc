from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path
from django.views.generic import TemplateView

from annotations.views.accounts import pages
from annotations.views.accounts.health import health

login = LoginView.as_view(template_name="accounts/login.html", extra_context={"has_accounts": User.objects.exists})

urlpatterns = [
    path("accounts/", pages.account, name="account"),
    path("accounts/login/", login, name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/first/<slug:token>/", pages.first_account, name="first-account"),
    path("api/docs/", TemplateView.as_view(template_name="accounts/api_docs.html"), name="api-docs"),
    path("healthz", health, name="health"),
]
