# For openSUSE Tumbleweed and Rocky Linux 9 and 10. `make build/ferroclass.spec` fills in the version.

# The go line of go.mod. An older Go would have to download this one, which an offline build cannot.
%global go_version 1.26

# Debian's rpm has no macros for Python.
%{!?python3_sitearch:%global python3_sitearch %{_libdir}/python%(python3 -c 'import sysconfig; print(sysconfig.get_python_version())')/site-packages}
%global module_folder %{python3_sitearch}/ferroclass
%global module_info %{python3_sitearch}/ferroclass-%{version}.dist-info
%global adapter_info %{python3_sitearch}/ferroclass_salt_adapter-%{version}.dist-info

# Go strips the binaries, and the library is private to the Python module.
%global debug_package %{nil}
%global _build_id_links none
%global __provides_exclude_from /libferroclass[.]so$

Name:           ferroclass
Version:        0
Release:        1%{?dist}
Summary:        Hierarchical inventory for Salt, Ansible and Puppet
# Ours, then those of the Go modules that are linked in.
License:        MPL-2.0 AND Apache-2.0 AND BSD-3-Clause AND MIT
Source0:        %{name}-%{version}.tar.gz
Source1:        %{name}-%{version}-vendor.tar.gz
ExclusiveArch:  x86_64 aarch64
BuildRequires:  gcc
BuildRequires:  make
BuildRequires:  python3-devel >= 3.9
%if 0%{?suse_version}
BuildRequires:  golang(API) >= %{go_version}
BuildRequires:  python-rpm-macros
%else
BuildRequires:  golang >= %{go_version}
%endif
Recommends:     git-core

%description
Merges the classes of each node of a reclass inventory, resolves its references
and queries, and gives the results that Python reclass gives. This package
holds the commands.

%package -n python3-ferroclass
Summary:        Python module for reclass inventories
Requires:       python3 >= 3.9
Recommends:     git-core

%description -n python3-ferroclass
Renders reclass inventories from Python, through the library of ferroclass.

%package salt-adapter
Summary:        Pillar and top data for Salt from a reclass inventory
Requires:       python3-ferroclass = %{version}-%{release}
Enhances:       salt

%description salt-adapter
The ext_pillar and master_tops modules named ferroclass, for a Salt that runs
on the system's Python or on its own in /opt/saltstack/salt.

%prep
%setup -q -a 1

%build
export GOFLAGS="-mod=vendor -buildvcs=false -ldflags=-s" GOPROXY=off GOTOOLCHAIN=local
make build

%install
make install DESTDIR=%{buildroot} PREFIX=%{_prefix}
rm %{buildroot}%{_datadir}/ferroclass/manifest
mv %{buildroot}%{_datadir}/licenses/ferroclass licenses

# Laid out as in the wheel, but without setuptools, which is too old on Rocky Linux.
mkdir -p %{buildroot}%{module_info} %{buildroot}%{adapter_info}
cp -r python/ferroclass %{buildroot}%{module_folder}
cp -r contrib %{buildroot}%{module_folder}/contrib
metadata='Metadata-Version: 2.1\nName: %%s\nVersion: %{version}\n'
printf "$metadata" ferroclass > %{buildroot}%{module_info}/METADATA
printf "$metadata" ferroclass-salt-adapter > %{buildroot}%{adapter_info}/METADATA
printf '[salt.loader]\nferroclass = ferroclass.contrib\n' > %{buildroot}%{adapter_info}/entry_points.txt

%check
%{buildroot}%{_bindir}/ferroclass -b testdata/inventories/example --nodeinfo web01 | grep ntp.fra.example.com
PYTHONPATH=%{buildroot}%{python3_sitearch} python3 -B -c \
  'import ferroclass; print(ferroclass.ext_pillar("web01", inventory_base_uri="testdata/inventories/example"))' |
  grep ntp.fra.example.com

# Salt's onedir packages bring a Python of their own, which ignores the system's modules and changes
# its version between releases of Salt. So the module is linked into it whenever either is installed.
%triggerin salt-adapter -p <lua> -- salt
local lib = "/opt/saltstack/salt/lib/"
local targets = {ferroclass = "%{module_folder}", ["ferroclass_salt_adapter.dist-info"] = "%{adapter_info}"}
for _, python in ipairs(posix.dir(lib) or {}) do
  for name, target in pairs(targets) do
    local link = lib .. python .. "/site-packages/" .. name
    if posix.readlink(link) then os.remove(link) end
    posix.symlink(target, link) -- does nothing where there is no site-packages, or a copy from pip
  end
end

%triggerun salt-adapter -p <lua> -- salt
local lib = "/opt/saltstack/salt/lib/"
local both_remain = tonumber(arg[2]) > 0 and tonumber(arg[3]) > 0
for _, python in ipairs(not both_remain and posix.dir(lib) or {}) do
  for _, name in ipairs({"ferroclass", "ferroclass_salt_adapter.dist-info"}) do
    local link = lib .. python .. "/site-packages/" .. name
    if posix.readlink(link) then os.remove(link) end
  end
end

%files
%license licenses/*
%doc README.md CHANGELOG.md docs
%{_bindir}/ferroclass*
%{_mandir}/man1/ferroclass*
%{_datadir}/bash-completion/
%{_datadir}/fish/
%{_datadir}/zsh/

%files -n python3-ferroclass
%license licenses/*
%{module_folder}/
%{module_info}/
%exclude %{module_folder}/contrib

%files salt-adapter
%license LICENSE
%{_datadir}/ferroclass/
%{module_folder}/contrib/
%{adapter_info}/

%changelog
