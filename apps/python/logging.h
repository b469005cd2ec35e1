#pragma once

namespace btz {

/// Hands all messages to Python's logger "btzero".
void logToPython();

}  // namespace btz
