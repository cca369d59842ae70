// This has the name of a helper, and nothing to do with it.
namespace Unrelated;

class Tally {}
