from django.urls import include, path

from annotations.api.team import agreement, dashboard, history, people, releases, scores, work

in_project = [
    path("members/", people.Members.as_view(), name="members"),
    path("members/<int:user_id>/", people.OneMember.as_view(), name="member"),
    path("members/<int:user_id>/reset/", people.IssueReset.as_view(), name="member-reset"),
    path("invitations/", people.Invitations.as_view(), name="invitations"),
    path("invitations/<int:invitation_id>/", people.OneInvitation.as_view(), name="invitation"),
    path("teamwork/", work.Teamwork.as_view(), name="teamwork"),
    path("assignments/", work.Assignments.as_view(), name="assignments"),
    path("next-document/", work.NextDocument.as_view(), name="next-document"),
    path("agreement/", agreement.ProjectAgreementView.as_view(), name="agreement"),
    path("agreement/documents/", agreement.AgreementByDocument.as_view(), name="agreement-documents"),
    path("disputes/", agreement.Disputes.as_view(), name="disputes"),
    path("dashboard/", dashboard.DashboardView.as_view(), name="dashboard"),
    path("history/", history.History.as_view(), name="history"),
    path("scores/", scores.ResolverScores.as_view(), name="scores"),
    path("scores/errors/", scores.ResolverErrors.as_view(), name="score-errors"),
    path("releases/", releases.Releases.as_view(), name="releases"),
    path("releases/<int:release_id>/", releases.OneRelease.as_view(), name="release"),
    path("releases/<int:release_id>/file/", releases.ReleaseFile.as_view(), name="release-file"),
]
urlpatterns = [
    path("projects/<slug:slug>/", include(in_project)),
    path("documents/<int:document_id>/assignments/", work.Reassign.as_view(), name="reassign"),
    path("invitations/accept/", people.AcceptInvitation.as_view(), name="invitation-accept"),
    path("resets/accept/", people.AcceptReset.as_view(), name="reset-accept"),
    path("score/", scores.ScoreFiles.as_view(), name="score-files"),
]
