record Kill(String victim, int bounty) {
}
