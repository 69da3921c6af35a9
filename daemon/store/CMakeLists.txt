find_package(SQLite3 3.35 REQUIRED)
find_package(PostgreSQL REQUIRED)
find_package(ZLIB REQUIRED)

# It links no gRPC, so that ThreadSanitizer can check it. Whoever links it supplies stored_form.h.
add_library(
  astar_store STATIC
  archive.cpp
  backup.cpp
  follower.cpp
  loaded_map.cpp
  map_store.cpp
  names.cpp
  map_cache.cpp
  schema.cpp
  sql/sqlite.cpp
  sql/transaction.cpp
  tables.cpp
  background.cpp)
target_link_libraries(astar_store PUBLIC astar_solver fmt::fmt ZLIB::ZLIB PRIVATE SQLite::SQLite3)

# Apart, so that the command does not load libpq and its many libraries each time that it starts.
add_library(astar_store_location STATIC sql/location.cpp sql/postgres.cpp sql/postgres_url.cpp)
target_link_libraries(astar_store_location PUBLIC astar_store PRIVATE PostgreSQL::PostgreSQL)

set_target_properties(astar_store astar_store_location PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
