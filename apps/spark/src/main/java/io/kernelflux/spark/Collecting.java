package io.kernelflux.spark;

import io.kernelflux.Device;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Tally;
import io.kernelflux.qec.TallyCollector;
import io.kernelflux.stabilizer.Circuit;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Row;
import reactor.core.Exceptions;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import scala.jdk.javaapi.CollectionConverters;

/** Samples and decodes each row's circuit until its collector has had enough. */
record Collecting(
    InputColumn names, InputColumn circuits, MapFunction<Row, TallyCollector> collectors)
    implements RowOperation<Collecting.Order, Tally> {
  record Order(Experiment experiment, TallyCollector collector) {}

  @Override
  public Order read(Row row) {
    String name = names.text(row);
    Circuit circuit = Circuit.read(circuits.content(row), name).blockOptional().orElseThrow();
    try {
      return new Order(Experiment.named(name, circuit), collectors.call(row));
    } catch (Exception failure) {
      throw Exceptions.propagate(failure);
    }
  }

  /** One experiment keeps a device busy, so each is a chunk of its own. */
  @Override
  public long bytes(Order order) {
    return TaskRows.CHUNK_BYTES;
  }

  @Override
  public Flux<Mono<Tally>> compute(Device device, List<Order> orders) {
    return Flux.fromIterable(orders)
        .map(
            order ->
                order
                    .collector()
                    .collect(device, List.of(order.experiment()))
                    .last()
                    .map(progress -> progress.tallies().get(0)));
  }

  @Override
  public List<Object> cells(Tally tally) {
    return List.of(
        tally.shots(),
        tally.errors(),
        tally.discards(),
        tally.seconds(),
        tally.decoder(),
        tally.strongId(),
        tally.metadata(),
        CollectionConverters.asScala(tally.counts()));
  }
}
