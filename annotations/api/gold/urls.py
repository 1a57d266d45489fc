from django.urls import include, path

from annotations.api.gold import agreement, releases, scores

in_project = [
    path("agreement/", agreement.ProjectAgreementView.as_view(), name="agreement"),
    path("agreement/documents/", agreement.AgreementByDocument.as_view(), name="agreement-documents"),
    path("disputes/", agreement.Disputes.as_view(), name="disputes"),
    path("disputes/details/", agreement.DetailDisputes.as_view(), name="detail-disputes"),
    path("scores/", scores.ResolverScores.as_view(), name="scores"),
    path("scores/errors/", scores.ResolverErrors.as_view(), name="score-errors"),
    path("scores/comparison/", scores.ResolverComparison.as_view(), name="score-comparison"),
    path("releases/", releases.Releases.as_view(), name="releases"),
    path("releases/<int:release_id>/", releases.OneRelease.as_view(), name="release"),
    path("releases/<int:release_id>/file/", releases.ReleaseFile.as_view(), name="release-file"),
]
urlpatterns = [
    path("projects/<slug:slug>/", include(in_project)),
    path("score/", scores.ScoreFiles.as_view(), name="score-files"),
]
