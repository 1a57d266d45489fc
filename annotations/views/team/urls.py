from django.urls import include, path

from annotations.views.team import agreement, dashboard, joining, people, releases, scores

in_project = [
    path("people/", people.people, name="people"),
    path("people/documents/", people.assignments, name="assignments"),
    path("dashboard/", dashboard.dashboard, name="dashboard"),
    path("dashboard/history/", dashboard.history, name="history"),
    path("agreement/", agreement.agreement, name="agreement"),
    path("adjudication/", agreement.adjudication, name="adjudication"),
    path("adjudication/next/", agreement.adjudicate, name="adjudicate"),
    path("adjudication/after/<int:after>/", agreement.adjudicate, name="adjudicate-after"),
    path("scores/", scores.scores, name="scores"),
    path("scores/errors/", scores.errors, name="score-errors"),
    path("releases/", releases.releases, name="releases"),
]
urlpatterns = [
    path("projects/<slug:slug>/", include(in_project)),
    path("invitations/<slug:token>/", joining.invitation, name="invitation"),
    path("resets/<slug:token>/", joining.reset, name="reset"),
]
