sealed record Kill(string Victim, int Bounty);

static class Score {
    public static int Total { get; set; }
}
