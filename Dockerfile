# One image for all four services, the migration and the CLI.
#
#   docker build -t laneway --build-arg AGENTS="@anthropic-ai/claude-code @openai/codex" .

# Any Debian or Ubuntu image with Node and npm will do.
ARG BASE=node:26-slim

FROM ${BASE} AS build
RUN npm install --global pnpm@12.30.1
WORKDIR /src
COPY . .
RUN pnpm install --frozen-lockfile --ignore-scripts && pnpm build
# The workspace is inlined in dist, so only the root package's own dependencies are needed from here on.
RUN rm -rf node_modules \
    && pnpm install --frozen-lockfile --ignore-scripts --prod --filter laneway \
    && mkdir /package \
    && mv package.json LICENSE bin dist schema node_modules /package

# Confines lanes where bubblewrap cannot, as in a pod.
FROM ${BASE} AS landlock
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends gcc libc6-dev
COPY libs/process/landlock/laneway-landlock.c /src/
RUN gcc -O2 -Wall -Werror -static -s -o /laneway-landlock /src/laneway-landlock.c

FROM ${BASE}
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        bubblewrap ca-certificates git git-lfs gnupg openssh-client tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home laneway \
    && install -d -o laneway -g laneway /var/lib/laneway

# The npm packages of the agent CLIs, each with an optional @version.
ARG AGENTS=""
RUN if [ -n "$AGENTS" ]; then npm install --global $AGENTS && npm cache clean --force; fi

COPY --from=landlock /laneway-landlock /usr/local/bin/
COPY --from=build /package /opt/laneway
RUN ln -s /opt/laneway/bin/laneway.js /usr/local/bin/laneway

ENV LANEWAY_HOME=/var/lib/laneway LANEWAY_HOST=0.0.0.0
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /home/laneway
# Node does not reap the orphans that agents leave. tini signals Laneway alone, which stops its lanes in good order.
ENTRYPOINT ["tini", "--", "laneway"]
CMD ["--help"]
