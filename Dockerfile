FROM maven:3.9.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY pom.xml .
COPY routes routes
COPY src/main src/main
RUN mvn -B -q -Dquick compile jar:jar dependency:copy-dependencies -DincludeScope=runtime

FROM eclipse-temurin:17.0.20_8-jre-jammy
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl tesseract-ocr tesseract-ocr-eng fonts-liberation \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home plumbline \
    && install -d -o plumbline /data /models \
    && ln -s /settings/plumbline.properties /plumbline.properties
COPY --from=build /source/target/dependency /app/lib
COPY --from=build /source/target/plumbline.jar /app/
COPY corpus /corpus
USER 10001
ENV LC_ALL=C.UTF-8 OPT_OUT_TRACKING=true DJL_OFFLINE=true MALLOC_ARENA_MAX=2 MALLOC_MMAP_THRESHOLD_=262144 \
    PLUMBLINE_CORPUS_DIR=/corpus PLUMBLINE_DATA_DIR=/data PLUMBLINE_MODELS_DIR=/models PLUMBLINE_HTTP_ADDRESS=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=30m CMD ["curl", "-fs", "http://127.0.0.1:8080/actuator/health/readiness"]
ENTRYPOINT ["sh", "-c", "exec java -Xmx1g $JAVA_OPTS -cp '/app/plumbline.jar:/app/lib/*:/jars/*' dev.plumbline.cli.Main \"$@\"", "plumbline"]
CMD ["serve"]
