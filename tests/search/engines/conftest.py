from tests.collect.service import quick_retries  # noqa: F401
