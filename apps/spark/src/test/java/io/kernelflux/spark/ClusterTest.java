package io.kernelflux.spark;

import static io.kernelflux.spark.Sessions.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.stabilizer.Tableau;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.resource.ResourceProfile;
import org.apache.spark.resource.ResourceProfileBuilder;
import org.apache.spark.resource.TaskResourceRequests;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two executors in processes of their own, each of which claims a GPU that no machine has. */
class ClusterTest {
  private static final int ROWS = 200;
  private static final int PARTITIONS = 4;
  private static final int FATAL_PARTITION = 2;
  private static final int ROWS_BEFORE_DEATH = 25;

  @TempDir static Path folder;
  @AutoClose private static SparkSession cluster;
  private static List<Row> localResult;

  @BeforeAll
  static void runLocallyAndThenStartTheCluster() throws IOException {
    try (SparkSession local = Sessions.local()) {
      localResult = allPipelines(local).collectAsList();
    }
    // A worker insists on this folder, though executors get their classes from the class path.
    Files.createDirectories(Sessions.home().resolve("jars"));
    String gpus =
        "[{\"id\": {\"componentName\": \"spark.worker\", \"resourceName\": \"gpu\"},"
            + " \"addresses\": [\"9999\"]}]";
    cluster =
        Sessions.builder("local-cluster[2, 1, 512]")
            .config("spark.executor.memory", "512m")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
            .config("spark.worker.resourcesFile", write("gpus.json", gpus).toString())
            .config("spark.worker.resource.gpu.amount", 1)
            .config("spark.executor.resource.gpu.amount", 1)
            .config("spark.locality.wait", "0")
            .getOrCreate();
  }

  @Test
  void theDeathOfAnExecutorChangesNoResult() throws IOException {
    String witness = folder.resolve("victim").toString();
    Dataset<Row> results = allPipelines(cluster);
    MapPartitionsFunction<Row, Row> deathMidway = rows -> dyingMidway(rows, witness);

    List<Row> survived = results.mapPartitions(deathMidway, results.encoder()).collectAsList();

    assertThat(survived).hasSize(ROWS).isEqualTo(localResult);
    assertThat(survived).filteredOn(row -> row.getAs("tableauError") != null).hasSize(ROWS / 50);
    assertThat(survived).allMatch(row -> row.getAs("error") == null && row.getAs("rate") != null);
    long victim = Long.parseLong(Files.readString(Path.of(witness)));
    assertThat(victim).isNotEqualTo(ProcessHandle.current().pid());
    ProcessHandle.of(victim)
        .ifPresent(dying -> assertThat(dying.onExit()).succeedsWithin(Duration.ofMinutes(1)));
  }

  @Test
  void anAssignedGpuThatCannotBeOpenedFailsTheJob() {
    ResourceProfile withGpu =
        new ResourceProfileBuilder()
            .require(new TaskResourceRequests().cpus(1).resource("gpu", 1))
            .build();
    Dataset<Row> forms =
        SparkStabilizers.on(table(cluster, "t string", List.of("XX"))).canonicalize("t");

    assertThatThrownBy(() -> forms.javaRDD().withResources(withGpu).count())
        .isInstanceOf(SparkException.class)
        .hasMessageContainingAll("Spark assigned GPU \"9999\"", "\"cuda:9999\" is not available");
  }

  private static Dataset<Row> allPipelines(SparkSession spark) {
    Mesh mesh = Mesh.icosphere(0);
    List<Row> rows = IntStream.range(0, ROWS).mapToObj(id -> input(id, mesh)).toList();
    Dataset<Row> inputs =
        spark.createDataFrame(
            JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(rows, PARTITIONS),
            StructType.fromDDL("tableau string, tensor string, u array<double>"));
    Dataset<Row> forms =
        SparkStabilizers.on(inputs)
            .canonicalize("tableau")
            .withColumnRenamed("error", "tableauError");
    Dataset<Row> rates =
        SparkDec.on(forms)
            .evaluate("laplacian(u)", mesh, Map.of("u", FieldType.PRIMAL0))
            .withColumnsRenamed(Map.of("result", "rate", "error", "fieldError"));
    return SparkTensors.on(rates).apply("{\"kind\": \"compose\"}", "tensor", "tensor");
  }

  private static Row input(int id, Mesh mesh) {
    return RowFactory.create(
        id % 50 == 7 ? "XQ" : Texts.of(Tableau.random(id % 100 == 0 ? 260 : 1 + id % 40, id)),
        Texts.of(Texts.randomTensor(id)),
        new Random(id).doubles(mesh.count(0)).toArray());
  }

  /** The first attempt at one partition ends its process, with none of the JVM's cleaning up. */
  private static Iterator<Row> dyingMidway(Iterator<Row> rows, String witness) throws IOException {
    TaskContext task = TaskContext.get();
    if (task.partitionId() == FATAL_PARTITION && task.attemptNumber() == 0) {
      for (int row = 0; row < ROWS_BEFORE_DEATH; row++) {
        rows.next();
      }
      Files.writeString(Path.of(witness), Long.toString(ProcessHandle.current().pid()));
      Runtime.getRuntime().halt(137);
    }
    return rows;
  }

  private static Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }
}
