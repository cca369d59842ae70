import java.util.Map;

final class Actor extends Troupe {
    static final String property_schema = """
        {"hat": {"type": "entity"}, "fails": {"type": "boolean", "default": false}}
        """;

    record Note(String word) { }

    private boolean fails;
    private String lastSeen = "";

    private static void strike() {
        String spark = Entity.spawn(Map.of("name", Helper.word()));
        Entity.destroy_after(spark, 0.2);
        Events.emit("spark", spark, new Note(Helper.word()));

        try {
            Tags.add(Helper.word(), "lost");
        } catch (TroupeException refused) {
            return;
        }
        throw new IllegalStateException("a call that should be refused was not");
    }

    void on_start() {
        Timer.every(0.4, () -> strike());
        Timer.after(1e9, () -> strike());
        Events.on(Helper.word(), () -> strike());
        Events.on("spark", (spark, note) -> lastSeen = spark + convert(note, Note.class).word());

        if (fails) {
            Tags.add("nobody-at-all", "lost");
        }
    }

    void on_trigger_enter(String other) {
        lastSeen = other;
    }

    void on_edition() {
        System.out.println("edition 0." + Helper.EDITION);
    }

    void on_collect() {
        System.gc();
        System.out.println(Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }
}
