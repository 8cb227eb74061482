# From the repository's root: docker build --file deploy/Dockerfile --tag loose-ends .
# Debian, because the parser and the secret scanner have no wheels for musl.
FROM python:3.11-slim-bookworm AS build

WORKDIR /source
COPY pyproject.toml hatch_build.py README.md LICENSE ./
COPY app app
COPY prompts prompts
COPY rules rules
RUN python -m venv /opt/loose-ends && /opt/loose-ends/bin/pip install --no-cache-dir .

FROM python:3.11-slim-bookworm

# Not pinned: Debian drops a package's version when it publishes a security fix.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home loose-ends \
    && install --directory --owner loose-ends --mode 700 /data
COPY --from=build /opt/loose-ends /opt/loose-ends
ENV PATH=/opt/loose-ends/bin:$PATH

USER 10001
# The default SQLite file is made here.
WORKDIR /data
VOLUME /data

# The scanner takes seconds to compile its rules, which are then kept in the user's cache.
RUN python -c "from kingfisher_sdk import Scanner; Scanner()"

EXPOSE 8000
# tini reaps the helpers that a killed git leaves behind.
ENTRYPOINT ["tini", "--", "loose-ends"]
CMD ["serve", "--host", "0.0.0.0"]
