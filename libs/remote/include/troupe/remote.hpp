// Remote control of a world: JSON-RPC for a game, the editor's server, and MCP.
#pragma once

#include <troupe/remote/editor_server.hpp>
#include <troupe/remote/mcp_server.hpp>
#include <troupe/remote/serve.hpp>
