package io.kernelflux.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import io.kernelflux.internal.lease.LeaseTable;
import io.kernelflux.internal.lease.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

/**
 * Checks the table against {@link LeaseSpecification}. The lock stands in for the device thread,
 * which takes the requests of many threads one at a time, in any order.
 */
@Param(name = "client", gen = IntGen.class, conf = "0:4")
@Param(name = "claims", gen = IntGen.class, conf = "1:26")
public class LeaseTableModelTest {
  private static final String TABLE = LeaseTable.class.getName();

  private final LeaseTable<String> table = new LeaseTable<>();
  private final Map<Integer, LeaseTable<String>.Lease> leases = new TreeMap<>();
  private final List<Integer> granted = new ArrayList<>();

  /** A digit in base 3 for each of three resources: unclaimed, shared or exclusive. */
  static Map<String, Mode> decode(int digits) {
    Map<String, Mode> claims = new LinkedHashMap<>();
    int rest = digits;
    for (String resource : List.of("a", "b", "c")) {
      if (rest % 3 != 0) {
        claims.put(resource, rest % 3 == 1 ? Mode.SHARED : Mode.EXCLUSIVE);
      }
      rest /= 3;
    }
    return claims;
  }

  @Operation
  public synchronized Set<Integer> request(
      @Param(name = "client") int client, @Param(name = "claims") int claims) {
    if (!leases.containsKey(client)) {
      leases.put(client, table.request(decode(claims), "a client", () -> granted.add(client)));
    }
    Set<Integer> holders = new TreeSet<>(leases.keySet());
    holders.removeIf(each -> !leases.get(each).isHeld());
    return holders;
  }

  @Operation
  public synchronized List<Integer> release(@Param(name = "client") int client) {
    granted.clear();
    LeaseTable<String>.Lease lease = leases.remove(client);
    if (lease != null) {
      lease.release();
      lease.release();
    }
    Collections.sort(granted);
    return new ArrayList<>(granted);
  }

  @Operation
  public synchronized boolean isEmpty() {
    return table.isEmpty();
  }

  @Test
  void followsItsSpecificationFromSeveralThreads() {
    new ModelCheckingOptions()
        .sequentialSpecification(LeaseSpecification.class)
        // Under the lock, a switch of threads inside the table could change nothing.
        .addGuarantee(forClasses(name -> name.startsWith(TABLE)).allMethods().ignore())
        .actorsBefore(8)
        .threads(3)
        .actorsPerThread(2)
        .actorsAfter(8)
        .minimizeFailedScenario(false)
        .iterations(5)
        .invocationsPerIteration(15)
        .check(LeaseTableModelTest.class);
  }

  @Test
  void followsItsSpecificationOverALongHistory() {
    LeaseSpecification specification = new LeaseSpecification();
    Random random = new Random(1);
    for (int step = 0; step < 100_000; step++) {
      int client = random.nextInt(8);
      int claims = random.nextInt(1, 27);
      if (random.nextBoolean()) {
        assertThat(request(client, claims)).isEqualTo(specification.request(client, claims));
      } else {
        assertThat(release(client)).isEqualTo(specification.release(client));
      }
      assertThat(isEmpty()).isEqualTo(specification.isEmpty());
    }
  }
}
