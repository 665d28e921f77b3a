//! Finds the Terraform or OpenTofu program, and knows what each version can do.

use std::env::{self, consts::EXE_SUFFIX};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};

use crate::{Run, tools};

/// A Terraform or OpenTofu program.
#[derive(Clone, Debug)]
pub struct Cli {
    pub path: PathBuf,
    pub product: Product,
    pub version: Version,
}

impl Cli {
    /// Names the program to test with, as a path or as a name on `PATH`.
    pub const VARIABLE: &str = "TFSMITH_TERRAFORM";

    /// The result of [`Cli::find`], looked up once per process.
    pub fn current() -> &'static Self {
        static CURRENT: LazyLock<Result<Cli>> = LazyLock::new(Cli::find);
        CURRENT.as_ref().unwrap_or_else(|error| panic!("{error:#}"))
    }

    /// The program that [`Cli::VARIABLE`] names, else the one on `PATH`, else one that it installs.
    pub fn find() -> Result<Self> {
        if let Some(named) = env::var_os(Self::VARIABLE).filter(|named| !named.is_empty()) {
            let path = tools::on_path(&named).unwrap_or_else(|| named.into());
            return Self::at(&path).with_context(|| format!("{} names no usable program", Self::VARIABLE));
        }
        match [Product::Terraform, Product::OpenTofu].iter().find_map(|it| tools::on_path(it.program())) {
            Some(path) => Self::at(&path),
            None => Self::get(Product::Terraform, Version(1, 15, 5)),
        }
    }

    /// One exact release, installed by [`tools::once`] on first use.
    pub fn get(product: Product, version: Version) -> Result<Self> {
        let folder = tools::once(&format!("{}-{version}", product.package()), |folder| {
            if tools::on_path("micromamba").is_some() {
                tools::from_conda_forge(&format!("{}={version}", product.package()), folder)
            } else {
                tools::from_release(&product.release(version), &folder.join("bin"))
            }
        })?;
        Self::at(&folder.join("bin").join(format!("{}{EXE_SUFFIX}", product.program())))
    }

    /// The program at `path`, which is asked what it is.
    pub fn at(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path)?;
        let mut command = Command::new(&path);
        command.arg("version").env("CHECKPOINT_DISABLE", "1");
        let banner = Run::capture(&mut command)?.check()?.stdout;
        let (product, version) = match banner.lines().next().and_then(|line| line.split_once(" v")) {
            Some(("Terraform", version)) => (Product::Terraform, version),
            Some(("OpenTofu", version)) => (Product::OpenTofu, version),
            _ => bail!("{} is neither Terraform nor OpenTofu", path.display()),
        };
        Ok(Self { path, product, version: version.parse()? })
    }

    pub fn supports(&self, feature: Feature) -> bool {
        let (terraform, opentofu) = match feature {
            Feature::CrossTypeMoved => (8, Some(10)),
            Feature::Ephemeral => (10, Some(11)),
            Feature::WriteOnly => (11, Some(11)),
            Feature::Identity => (12, Some(12)),
            Feature::Query | Feature::Actions => (14, None),
            Feature::DeprecationMessages => (15, None),
        };
        let first_minor = match self.product {
            Product::Terraform => Some(terraform),
            Product::OpenTofu => opentofu,
        };
        first_minor.is_some_and(|minor| self.version >= Version(1, minor, 0))
    }
}

impl fmt::Display for Cli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.product, self.version)
    }
}

/// Something that only newer versions can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// A `moved` block from one resource type to another.
    CrossTypeMoved,
    Ephemeral,
    WriteOnly,
    Identity,
    /// `terraform query` and list resources.
    Query,
    Actions,
    /// A schema's own deprecation messages, shown where a deprecated value is used.
    DeprecationMessages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Terraform,
    OpenTofu,
}

impl Product {
    pub fn program(self) -> &'static str {
        match self {
            Self::Terraform => "terraform",
            Self::OpenTofu => "tofu",
        }
    }

    /// The host that a provider address without one stands for.
    pub fn registry(self) -> &'static str {
        let [terraform, opentofu] = tfsmith_mirror::HOSTS;
        match self {
            Self::Terraform => terraform,
            Self::OpenTofu => opentofu,
        }
    }

    fn package(self) -> &'static str {
        match self {
            Self::Terraform => "terraform",
            Self::OpenTofu => "opentofu",
        }
    }

    fn release(self, version: Version) -> tools::Release {
        let base_url = match self {
            Self::Terraform => format!("https://releases.hashicorp.com/terraform/{version}"),
            Self::OpenTofu => format!("https://github.com/opentofu/opentofu/releases/download/v{version}"),
        };
        tools::Release { base_url, stem: format!("{}_{version}", self.program()) }
    }
}

/// Major, minor and patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32, pub u32);

impl FromStr for Version {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut numbers = text.trim().split(['.', '-', '+']).map(str::parse);
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Ok(major)), Some(Ok(minor)), Some(Ok(patch))) => Ok(Self(major, minor, patch)),
            _ => bail!("`{text}` is not a version such as 1.15.5"),
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}
