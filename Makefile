# For OpenBench, which runs `make EXE=NAME` and then `./NAME bench`.
EXE ?= motley
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	cargo rustc --release --locked --bin motley -- --emit link=$(EXE:.exe=)$(SUFFIX)
