# The build stage has the C compiler that the engine is compiled with; the image does not.
FROM python:3.11-bookworm AS build
WORKDIR /src
COPY pyproject.toml setup.py constraints.txt README.md ./
COPY analyzer analyzer
COPY dashboards dashboards
COPY docs docs
COPY logs/examples logs/examples
RUN python -m venv /opt/tortuga
RUN /opt/tortuga/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/tortuga /opt/tortuga
RUN useradd --uid 8199 --user-group --no-create-home --home-dir /data tortuga
RUN install --directory --owner 8199 --group 8199 /data
ENV PATH=/opt/tortuga/bin:$PATH \
    TORTUGA_STORE=/data/store \
    TORTUGA_HOST=0.0.0.0 \
    TORTUGA_PORT=8199
USER 8199:8199
WORKDIR /data
VOLUME /data
EXPOSE 8199
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os, sys; c = h.HTTPConnection('127.0.0.1', int(os.environ['TORTUGA_PORT']), timeout=8); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["tortuga"]
CMD ["serve"]
