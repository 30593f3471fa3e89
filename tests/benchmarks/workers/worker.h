// The suite's protocol, as Worker.java describes it, for requests of a name and a number.
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MOST_SAMPLES = 2000 };

// Prepares the workload if it is new, makes one call, and returns its time in ms.
static double call(const char *name, int size);

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(void) {
  char line[256], name[32];
  double seconds;
  int size;
  while (fgets(line, sizeof line, stdin)) {
    if (sscanf(line, "%lf %31s %d", &seconds, name, &size) == 3) {
      double end = now_ms() + 1e3 * seconds;
      printf("{\"facts\": {}, \"millis\": [%g", call(name, size));
      for (int samples = 1; samples < MOST_SAMPLES && now_ms() < end; samples++) {
        printf(", %g", call(name, size));
      }
      puts("]}");
    } else {
      puts(strcmp(line, "clear\n") == 0 ? "{}" : "{\"error\": \"Expected SECONDS NAME SIZE.\"}");
    }
    fflush(stdout);
  }
  return 0;
}
