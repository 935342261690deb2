# From the repository's root: docker build -f docs/deploy/Dockerfile -t cardclub .
FROM python:3.12-slim
RUN --mount=target=/source,rw pip install --no-cache-dir -c /source/.ci/constraints.txt /source \
    && useradd --system cardclub \
    && install -d -o cardclub -m 700 /data
USER cardclub
ENV CARDCLUB_DATA=/data NUMBA_CACHE_DIR=/data/compiled
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["cardclub"]
CMD ["serve", "--host", "0.0.0.0"]
