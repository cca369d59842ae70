using static Troupe;

sealed class Actor {
    const string property_schema = """
        {"hat": {"type": "entity"}, "fails": {"type": "boolean", "default": false}}
        """;

    sealed record Note(string Word);

    bool fails;
    string lastSeen = "";

    static void Strike() {
        string spark = Entity.spawn(new { name = Helper.Word() })!;
        Entity.destroy_after(spark, 0.2);
        Events.emit("spark", spark, new Note(Helper.Word()));

        try {
            Tags.add(Helper.Word(), "lost");
        } catch (TroupeException) {
            return;
        }
        throw new InvalidOperationException("a call that should be refused was not");
    }

    void on_start() {
        Timer.every(0.4, Strike);
        Timer.after(1e9, Strike);
        Events.on(Helper.Word(), Strike);
        Events.on("spark", (string spark, Note note) => { lastSeen = spark + note.Word; });

        if (fails) {
            Tags.add("nobody-at-all", "lost");
        }
    }

    void on_trigger_enter(string other) => lastSeen = other;

    static void on_edition() => Console.WriteLine("edition 0." + Helper.Edition);

    static void on_collect() => Console.WriteLine(GC.GetTotalMemory(forceFullCollection: true));
}
