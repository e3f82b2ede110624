# From the root of the checkout: docker build -f deploy/Dockerfile -t tictacssh .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /image/tictacssh .
# A new volume takes the owner and mode of /data. SQLite and backups use /tmp.
RUN install -d -o 65532 -g 65532 -m 0700 /image/data /image/tmp
# --https checks the authority against these.
RUN install -D -m 0644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt

FROM scratch
COPY --from=build /image /
USER 65532:65532
ENV TICTACSSH_DATA=/data
VOLUME /data
EXPOSE 2222
ENTRYPOINT ["/tictacssh"]
