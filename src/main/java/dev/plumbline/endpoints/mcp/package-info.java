/** The service as tools, for agents that speak the Model Context Protocol. */
@NullMarked
package dev.plumbline.endpoints.mcp;

import org.jspecify.annotations.NullMarked;
