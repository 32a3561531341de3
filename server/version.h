#pragma once

#define RGSD_VERSION "1.0.0"
