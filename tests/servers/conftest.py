from tests.collect.service import quick_retries, service  # noqa: F401
