// In force in every script.

global using System;
global using System.Collections.Generic;
global using System.Linq;
global using TroupeSdk;
