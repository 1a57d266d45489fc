"""Settings. Reading them touches neither the data folder nor the database; docs/deployment.md lists the variables."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.csp import CSP
from django.utils.functional import lazy
from django.utils.module_loading import import_string

from resolver.analysis.model_folder import data_folder

django_stubs_ext.monkeypatch()
env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

ANAPHORA_HOME = data_folder()
ANAPHORA_URL = env.str("ANAPHORA_URL", "").rstrip("/")
if ANAPHORA_URL and not re.fullmatch(r"https?://[^/\s]+", ANAPHORA_URL):
    raise ImproperlyConfigured("ANAPHORA_URL must be like https://anaphora.example.org, with no path.")
ANAPHORA_PROXY = env.str("ANAPHORA_PROXY", "127.0.0.1")

DEBUG = False
SECRET_KEY = (
    env.str("ANAPHORA_SECRET_KEY", "") or lazy(lambda: import_string("annotations.db.database.secret_key")(), str)()
)

INSTALLED_APPS = [
    "anaphora_site",
    "annotations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_tasks_db",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotations.views.middleware.PlainFailures",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "anaphora_site.urls"
WSGI_APPLICATION = "anaphora_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the checkout's top-level templates inside this package.
        "DIRS": [(PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "annotations.views.forms.FieldRenderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
USE_I18N = False
TIME_ZONE = env.str("ANAPHORA_TIME_ZONE", "") or "UTC"
try:
    if TIME_ZONE != "UTC":  # A command that shows no time must work without the system's table of zones.
        ZoneInfo(TIME_ZONE)
except KeyError, ValueError, OSError:
    raise ImproperlyConfigured(f"ANAPHORA_TIME_ZONE must be like Europe/London, not {TIME_ZONE!r}.") from None

_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": ANAPHORA_HOME / "anaphora.sqlite3"}
if _url := env.str("DATABASE_URL", ""):
    # For a scheme that it does not know, the parser would print all of the URL's parts, with the password.
    _database = env.db_url() if _url.partition("://")[0] in env.DB_SCHEMES else {}
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["OPTIONS"] = {
        # A deferred transaction that goes on to write fails at once if another has written; an immediate one waits.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA journal_size_limit=67108864",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database["OPTIONS"] = {"connect_timeout": 10, **_database.get("OPTIONS", {})}
else:
    raise ImproperlyConfigured("DATABASE_URL must be like postgres://USER:PASSWORD@HOST/NAME.")
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}}
TASKS = {
    "default": {
        "BACKEND": "django_tasks_db.DatabaseBackend",
        "QUEUES": ["default", "analysis", "refining", "installing"],
    }
}
ANAPHORA_WORKER_TIMEOUT = env.float("ANAPHORA_WORKER_TIMEOUT", 15)

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "projects"
LOGOUT_REDIRECT_URL = "login"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "annotations.actions.accounts.api_tokens.EndTokens"}]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if ANAPHORA_URL:
    ALLOWED_HOSTS.append(urlsplit(ANAPHORA_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [ANAPHORA_URL]
if ANAPHORA_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:"],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
CSRF_FAILURE_VIEW = "annotations.views.failures.csrf_failure"

ANAPHORA_MAX_UPLOAD = 200 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 2000

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotations.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["annotations.api.parsers.BoundedJSONParser"],
    "DEFAULT_PAGINATION_CLASS": "annotations.api.paging.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "annotations.api.schema.SchemaByPart",
    "EXCEPTION_HANDLER": "annotations.api.failures.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Anaphora",
    "DESCRIPTION": "Projects, documents, decisions and gold. Offsets count Unicode code points and are half-open.",
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "AnalysisStatusEnum": "annotations.models.documents.Document.Status",
        "DecidedOutcomeEnum": "annotations.core.answers.OUTCOME_NAMES",
        "ChosenOutcomeEnum": "annotations.api.review.requests.OUTCOME_CHOICES",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain"},
        "warnings": {"class": "logging.StreamHandler", "formatter": "plain", "level": "WARNING"},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        # `db_worker` sets these loggers' own levels, and would announce every task.
        **{name: {"handlers": ["warnings"], "propagate": False} for name in ("django.tasks", "django_tasks_db")},
    },
}
