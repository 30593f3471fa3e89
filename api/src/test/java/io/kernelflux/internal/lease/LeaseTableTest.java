package io.kernelflux.internal.lease;

import static io.kernelflux.internal.lease.Mode.EXCLUSIVE;
import static io.kernelflux.internal.lease.Mode.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LeaseTableTest {
  private enum Resource {
    A,
    B,
    C
  }

  private record Request(Map<Resource, Mode> claims, LeaseTable<Resource>.Lease lease) {
    boolean conflictsWith(Request other) {
      return claims.keySet().stream()
          .filter(other.claims::containsKey)
          .anyMatch(both -> claims.get(both) == EXCLUSIVE || other.claims.get(both) == EXCLUSIVE);
    }
  }

  private final LeaseTable<Resource> table = new LeaseTable<>();
  private final List<String> grants = new ArrayList<>();

  @Test
  void readersShareButDoNotOvertakeAWaitingWriter() {
    var first = request("first", SHARED);
    var second = request("second", SHARED);
    var writer = request("writer", EXCLUSIVE);
    request("third", SHARED);
    request("fourth", SHARED);

    assertThat(first.isHeld() && second.isHeld()).isTrue();
    first.release();
    assertThat(grants).isEmpty();
    second.release();
    assertThat(grants).containsExactly("writer");
    writer.release();
    assertThat(grants).containsExactly("writer", "third", "fourth");
  }

  @Test
  void aWithdrawnWriterLetsTheReadersBehindItIn() {
    request("reader", SHARED);
    var writer = request("writer", EXCLUSIVE);
    request("late reader", SHARED);

    writer.release();

    assertThat(grants).containsExactly("late reader");
  }

  @Test
  void aSecondReleaseDoesNothing() {
    var first = request("first", EXCLUSIVE);
    request("second", EXCLUSIVE);
    request("third", EXCLUSIVE);

    first.release();
    first.release();

    assertThat(grants).containsExactly("second");
  }

  @Test
  void aLeaseIsHeldExactlyWhenNoEarlierOneConflictsWithIt() {
    Random random = new Random(1);
    List<Request> live = new ArrayList<>();

    for (int step = 0; step < 20_000; step++) {
      if (random.nextInt(12) < live.size()) {
        live.remove(random.nextInt(live.size())).lease().release();
      } else {
        Map<Resource, Mode> claims = randomClaims(random);
        live.add(new Request(claims, table.request(claims, "any", () -> {})));
      }
      for (int i = 0; i < live.size(); i++) {
        boolean free = live.stream().limit(i).noneMatch(live.get(i)::conflictsWith);
        assertThat(live.get(i).lease().isHeld()).as("at step %d", step).isEqualTo(free);
      }
    }

    live.forEach(request -> request.lease().release());
    assertThat(table.isEmpty()).isTrue();
  }

  private LeaseTable<Resource>.Lease request(String name, Mode mode) {
    return table.request(Map.of(Resource.A, mode), name, () -> grants.add(name));
  }

  private static Map<Resource, Mode> randomClaims(Random random) {
    Map<Resource, Mode> claims = new LinkedHashMap<>();
    for (Resource resource : Resource.values()) {
      if (random.nextBoolean()) {
        claims.put(resource, random.nextInt(3) == 0 ? EXCLUSIVE : SHARED);
      }
    }
    return claims;
  }
}
