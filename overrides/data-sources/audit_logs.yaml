description: Lists what was done on the account, newest first. It reads every entry that matches, so give it a `start_time`.
category: Account
operations: { list: listAuditLogs }
