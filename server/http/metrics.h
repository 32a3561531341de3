// Prometheus's text format, and the daemon's own counts of requests.
#pragma once

#include "proto/buffer.h"

// The HELP and TYPE lines that open a family; `type` is "counter", "gauge" or "histogram".
void metrics_family(Buffer *out, const char *name, const char *type, const char *help);
// One sample. `labels` is NULL or NAMES("game", id, "currency", code); its values are escaped.
void metrics_sample(Buffer *out, const char *name, const char *const *labels, double value);
