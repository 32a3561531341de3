// The API without its sockets: the current snapshot and the state of every route group.
#pragma once

#include "server/http/route.h"

typedef struct Service Service;

// NULL if it cannot start, with lines in `errors`. `flags` must outlast it.
MUST_CHECK Service *service_open(const SettingsFlags *flags, Buffer *errors);
// Reads the configuration and games again. If either is bad, nothing changes.
MUST_CHECK bool service_reload(Service *service, Buffer *errors);
void service_close(Service *service);

// Answers one request on this thread, waiting if the handler defers. `headers` is NULL, or ends
// with a NULL name. Read `status` and `reply`, then call exchange_free.
MUST_CHECK Exchange *service_call(Service *service, const char *method, const char *target,
                                  const Header *headers, const void *body, size_t length);
