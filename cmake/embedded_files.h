/* Files built into a binary, such as the viewer's page. embed.cmake writes the definition. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct astar_embedded_file {
  const char* name;
  const unsigned char* bytes;
  size_t size;
};

/* Ends with an entry whose name is NULL. */
extern const struct astar_embedded_file astar_embedded_files[];

#ifdef __cplusplus
}
#endif
