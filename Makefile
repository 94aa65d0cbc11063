.DEFAULT_GOAL := help
.PHONY: help deps tools test-tools build image release generate lint test simulate planted bench test-node operator demo picture up down clean
.NOTPARALLEL:

BIN := node_modules/.bin
TS := node --import tsx
VERSION = $(shell node -p 'require("./package.json").version')
IMG ?= waitrequest:$(VERSION)
BUILDER ?= docker podman buildah

# KUBERNETES=1.31 and NODEJS=24 choose those versions, from conda-forge, for any target.
export KUBERNETES
TOOLS := $(CURDIR)/.tools/bin$(if $(KUBERNETES),-$(KUBERNETES))
ifneq ($(NODEJS),)
export PATH := $(CURDIR)/.tools/nodejs-$(NODEJS)/bin:$(PATH)
endif

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: tools build ## On a throwaway cluster, show one wait succeed, one fail and one time out
	@exec $(TS) test/harness/demo.ts

picture: tools build ## Record `for` and `why` on that cluster as docs/demo.svg; needs util-linux's script
	@exec $(TS) test/harness/picture.ts

up: tools build ## Start that cluster and the operator in the background, in .cluster/
	@exec $(TS) test/harness/local-cluster.ts up

down: ## Stop that cluster and delete its data
	@if [ -d .cluster ]; then $(TS) test/harness/local-cluster.ts down; else echo "No cluster is up."; fi

operator: build ## Run the operator against $KUBECONFIG; pass flags as ARGS="..."
	@exec node dist/waitrequest.mjs operator $(ARGS)

build: deps ## Bundle the command and the library into dist/
	@node build.mjs

image: build ## Build the container image IMG; BASE_IMAGE and BUILDER are optional
	@for builder in $(BUILDER); do \
	  "$$builder" info >/dev/null 2>&1 || continue; \
	  exec "$$builder" build --tag "$(IMG)" --build-arg "VERSION=$(VERSION)" \
	    $(if $(BASE_IMAGE),--build-arg "BASE_IMAGE=$(BASE_IMAGE)") .; \
	done; \
	echo "No image builder works here (tried: $(BUILDER)). Install one, or run its 'info' command to see why it fails." >&2; \
	exit 1

release: deps ## Write the executable, the tarball, the chart and more into release/; IMG is optional
	@test/harness/tools.sh helm
	@PATH="$(TOOLS):$$PATH" $(TS) packaging/main.ts "$(IMG)"

test: tools test-tools deps ## Run lint and the tests, on a real API server; KUBERNETES=1.31 and NODEJS=24 are optional
	"$(TOOLS)/actionlint" .github/workflows/*.yml
	nice make --no-print-directory lint & lint=$$!; \
	$(BIN)/vitest run $(ARGS); tests=$$?; \
	wait $$lint || { echo "Lint failed: run make lint." >&2; exit 1; }; exit $$tests

simulate: deps ## Simulate SEEDS=2000 new fault scenarios on all cores; SEED=n replays one, with CALLS=1 in detail
	@LOG_LEVEL=silent exec $(TS) test/simulation/main.ts

planted: deps ## Plant known bugs in a copy of the source, one at a time, and fail unless each is caught
	@exec $(TS) test/planted/main.ts $(ARGS)

test-node: deps ## Run the tests on a one-node cluster with a real kubelet; needs root and cgroup v1
	@exec test/harness/node.sh $(BIN)/vitest run --project node $(ARGS)

bench: tools build ## Measure speed and memory with 10,000 open requests, beside the last release
	@exec $(TS) test/bench/main.ts $(ARGS)

lint: deps ## Check formatting, lint rules and types
	$(BIN)/prettier --check --cache --cache-strategy content .
	$(BIN)/eslint .
	$(BIN)/tsc

generate: deps ## Rewrite crds/, the library's types and docs/reference.md from the schema, docs/kinds.md from the rules, and manifests/ from the chart
	@test/harness/tools.sh helm
	$(TS) crds/generate.ts
	$(TS) library/generate.ts
	$(TS) docs/generate.ts
	PATH="$(TOOLS):$$PATH" $(TS) manifests/generate.ts

tools: ## Install etcd and Kubernetes into .tools/, from conda-forge or $KUBEBUILDER_ASSETS
	@test/harness/tools.sh kubernetes

test-tools:
	@test/harness/tools.sh actionlint helm helm3 gitops shells databases debian-databases prometheus

clean: down ## Stop the cluster and delete everything built or installed
	rm -rf dist release .tools node_modules

deps:
	@$(if $(NODEJS),test/harness/tools.sh "nodejs-$(NODEJS)")
	@command -v node >/dev/null || { echo "Install Node.js 20.19, or 22.9 or later, then run this again." >&2; exit 1; }
	@node test/harness/lockfile-installed.mjs || npm ci --include=dev --no-audit --no-fund >&2
