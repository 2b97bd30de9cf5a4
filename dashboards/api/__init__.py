"""The OpenAPI description, made from what each JSON route declares with `openapi.api`."""
