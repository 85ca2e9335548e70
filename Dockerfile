# docker build -t lodgraph .
# docker run --rm -v "$PWD:/data" lodgraph run dump.nt.gz
FROM debian:bookworm-slim AS build
WORKDIR /source
COPY third_party third_party
RUN third_party/install build package
# Debian's GCC and CMake are too old. Each has its own prefix, so that GCC does not find CMake's libraries.
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
RUN micromamba create -y -p /opt/gcc -c conda-forge gxx=16 \
 && micromamba create -y -p /opt/cmake -c conda-forge cmake=4.4
ENV PATH=$PATH:/opt/cmake/bin CXX=/opt/gcc/bin/g++
COPY . .
# The flags turn that GCC from its own C library to Debian's.
RUN arch=$(uname -m)-linux-gnu \
 && CXXFLAGS="--sysroot=/ -idirafter /usr/include/$arch -B/usr/lib/$arch" cmake -S . -B build \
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
