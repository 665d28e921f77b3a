//! Signs a file with GPG, in a keyring that lasts only as long as it takes.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tfsmith_terraform::tools;
use xshell::{Shell, cmd};

/// The OpenPGP numbers of RSA and DSA, which are all that the Terraform Registry accepts.
const ACCEPTED_ALGORITHMS: [&str; 2] = [":signature packet: algo 1,", ":signature packet: algo 17,"];

/// A binary, detached signature of `file`.
pub fn detached(sh: &Shell, key: &Path, file: &Path) -> Result<Vec<u8>> {
    let key = std::fs::read(key).with_context(|| format!("can't read the key {}", key.display()))?;
    let keyring = tools::private_folder()?;
    let home = keyring.path();
    let gpg = || cmd!(sh, "gpg --homedir {home} --batch --quiet --pinentry-mode loopback").quiet();

    gpg().arg("--import").stdin(key).run().context("the key is not one that GPG exported")?;
    let sign = gpg().args(["--passphrase-fd", "0", "--output", "-", "--detach-sign"]).arg(file);
    let signed = sign.stdin(sh.var("GPG_PASSPHRASE").unwrap_or_default()).ignore_status().output();
    // The agent would otherwise keep the unlocked key.
    cmd!(sh, "gpgconf --homedir {home} --kill gpg-agent").quiet().run()?;
    let signed = signed?;
    ensure!(signed.status.success(), "can't sign: {}", String::from_utf8_lossy(&signed.stderr).trim());

    let packets = gpg().arg("--list-packets").stdin(&signed.stdout).read()?;
    ensure!(
        ACCEPTED_ALGORITHMS.iter().any(|algorithm| packets.contains(algorithm)),
        "the Terraform Registry accepts only RSA and DSA keys; make one with `gpg --quick-generate-key NAME rsa4096`"
    );
    Ok(signed.stdout)
}
