#include "check.h"

int main(void) {
  SAME(mobmind_last_error(), "");
  test_brains();
  test_agents();
  test_bytes();
  test_values();
  test_tasks();
  test_bodies();
  test_misuse();
  printf("mobmind %s: the C tests pass\n", mobmind_version());
  return 0;
}
