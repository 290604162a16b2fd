# From the repository's root: docker build -f docker/Dockerfile -t skep .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
# With --build-arg PROFILES=bridge, the image can run jars that were written for Hive.
ARG PROFILES=
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet -Dmaven.test.skip=true --projects '!benchmark' ${PROFILES:+-P$PROFILES} package \
  && mkdir -p bridge/target/lib

FROM eclipse-temurin:17-jre
COPY --from=build /source/server/target/lib /opt/skep/server/target/lib
COPY --from=build /source/server/target/skep-server.jar /source/server/target/classpath.txt /opt/skep/server/target/
COPY --from=build /source/bridge/target/lib /opt/skep/bridge/target/lib
COPY bin /opt/skep/bin
COPY conf /opt/skep/conf
COPY examples /opt/skep/examples
ENV PATH=/opt/skep/bin:$PATH SKEP_DATA=/data
# The first run writes the archive of classes that makes later ones start quickly.
RUN skep --help && useradd --system --create-home skep && install -d -o skep /data
USER skep
WORKDIR /opt/skep
VOLUME /data
EXPOSE 10000 9083
ENTRYPOINT ["skep"]
CMD ["server", "--hiveconf", "hive.server2.thrift.bind.host=0.0.0.0"]
