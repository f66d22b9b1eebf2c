from tests.collect.service import quick_retries, serve, service  # noqa: F401
