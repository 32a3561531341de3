// Prints every route that the daemon is built with, so that none can be left out of the contract.
#include <stdio.h>

#include "server/http/route.h"

#define ENTRY(name) extern const RouteGroup name##_routes;
#include "routes.def"
#undef ENTRY

static void print_group(const RouteGroup *group) {
    for (size_t i = 0; i < group->route_count; i++) {
        printf("%s %s\n", group->routes[i].method, group->routes[i].path);
    }
}

int main(void) {
#define ENTRY(name) print_group(&name##_routes);
#include "routes.def"
#undef ENTRY
    return 0;
}
