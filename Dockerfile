# docker build -t lodgraph .
# docker run --rm -v "$PWD:/data" lodgraph run dump.nt.gz
FROM debian:bookworm-slim AS build
WORKDIR /source
COPY third_party third_party
RUN third_party/install build package
COPY . .
RUN cmake -S . -B build -DCMAKE_BUILD_TYPE=Release \
 && cmake --build build --parallel "$(nproc)" \
 && cpack --config build/CPackConfig.cmake -B /package

FROM debian:bookworm-slim
COPY --from=build /package/*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* /var/cache/apt/*.bin
WORKDIR /data
ENTRYPOINT ["lodgraph"]
CMD ["--help"]
