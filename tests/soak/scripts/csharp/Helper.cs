static class Helper {
    public const string Edition = "edition 0.";

    public static string Word() => $"word-{Troupe.random()}";
}
