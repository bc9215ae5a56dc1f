# For OpenBench, which runs `make EXE=NAME`, perhaps with `EVALFILE=WEIGHTS`, and then `./NAME bench`.
EXE ?= motley
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
# The compiler needs an absolute path.
override EVALFILE := $(if $(filter /%,$(firstword $(EVALFILE)))$(findstring :,$(EVALFILE)),,$(if $(EVALFILE),$(CURDIR)/))$(EVALFILE)
export EVALFILE

.PHONY: engine
engine:
	cargo rustc --release --locked --bin motley $(if $(EVALFILE),--features evalfile) -- --emit link=$(EXE:.exe=)$(SUFFIX)
