# Build from the root of the checkout: docker build -f docker/Dockerfile -t lexwalk .

# lexwalk with no data and no Java, for a Neo4j that NEO4J_URI names.
FROM python:3.13-slim AS service
RUN --mount=target=/source,rw pip install --no-cache-dir "/source[serve]"
RUN useradd --create-home lexwalk && install -d -o lexwalk /data
USER lexwalk
ENV LEXWALK_HOME=/data/home LEXWALK_CACHE=/data/cache
EXPOSE 8000
ENTRYPOINT ["lexwalk"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]

# Fetches Java and Neo4j, loads WordNet and exports it. Only the snapshot leaves this stage.
FROM service AS export
ARG WORDNET=3.0
RUN lexwalk load --wordnet "$WORDNET" && lexwalk export --to /data/snapshot && lexwalk db stop

# Scores from the snapshot, with no Java, database or network.
FROM service AS scoring
# The folder holds the wordnet's notice, WORDNET-NOTICE.txt, which must stay with the image.
COPY --from=export /data/snapshot /snapshot
ENV LEXWALK_SNAPSHOT=/snapshot
# The image keeps the compiled kernels, so that a new container starts fast.
RUN lexwalk score coast shore
